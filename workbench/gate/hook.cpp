#include "platform/files.h"
#include "platform/git.h"
#include "platform/output_file.h"
#include "workbench/gate/gate.h"

namespace ruleproof {

std::string install_hook() {
  namespace fs = std::filesystem;
  const std::string command = "ruleproof gate --staged --effort quick";
  const std::string script =
      "#!/bin/sh\n# Refuses a commit that brings new errors into a rule book.\nexec " + command + "\n";
  const fs::path hook = git::Repository(".").own_file("hooks/pre-commit");
  std::error_code error;
  if (!exists(symlink_status(hook, error))) {
    create_directories(hook.parent_path(), error);
    create_file(hook, script);
  } else if (!is_regular_file(hook, error) || read_bytes(hook) != script) {
    throw InputError(
        "another hook is here, and is left as it is. To run the gate from it, add the line `" + command + " || exit`",
        hook);
  }
  permissions(hook, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add,
              error);
  if (error) throw InputError("the hook cannot be made executable: " + error.message(), hook);
  return hook;
}

}  // namespace ruleproof
