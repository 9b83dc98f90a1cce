// A book and its check, as the page is told of them. page/types.d.ts has the same shapes.
#pragma once

#include "editor/studio/folder.h"
#include "model/findings/result.h"
#include "reports/formats/json_text.h"
#include "workbench/editing/mends.h"

namespace ruleproof::studio {

// Its mistakes, and the names that the page's forms offer.
Json book_json(const Folder& folder, const OpenBook& book);
Json read_backs_json(const Folder& folder, const OpenBook& book, const std::vector<ReadBack>& read_backs);
Json check_json(const Folder& folder, const OpenBook& book, const Result& result, bool done);
Json mend_json(const Folder& folder, const OpenBook& book, const Mend& mend);

}  // namespace ruleproof::studio
