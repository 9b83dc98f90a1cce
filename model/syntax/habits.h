// What newcomers write out of habit from other languages, and how it is said here. Each gives a mend, or nothing.
#pragma once

#include <string_view>

namespace ruleproof::syntax {

// Where the parser wants one thing and finds another. `declaration` is the word that opened the latest.
std::string_view mend_for_token(std::string_view declaration, std::string_view wanted, std::string_view found);
// For a name that begins no statement, and the token after it.
std::string_view mend_for_statement(std::string_view word, std::string_view next);
// For a name that the book does not have.
std::string_view mend_for_name(std::string_view name);

}  // namespace ruleproof::syntax
