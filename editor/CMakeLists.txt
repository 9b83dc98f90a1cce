pkg_check_modules(serving REQUIRED IMPORTED_TARGET cpp-httplib libxml-2.0)
find_path(CODEMIRROR lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED DOC "The folder of CodeMirror 5")

ruleproof_library(ruleproof_editor)
target_link_libraries(ruleproof_editor PUBLIC ruleproof_workbench PRIVATE PkgConfig::serving nlohmann_json::nlohmann_json)

file(GLOB own CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} studio/page/*.html studio/page/*.css studio/page/*.js
     ../docs/recipes.md ../corpus/*/*.md ../corpus/*/*.csv)
set(borrowed lib/codemirror.js lib/codemirror.css addon/hint/show-hint.js addon/hint/show-hint.css addon/edit/matchbrackets.js)
list(TRANSFORM borrowed PREPEND codemirror/)
cmake_path(GET CODEMIRROR PARENT_PATH packages)
ruleproof_build_in(ruleproof_editor ruleproof::editor::editor_files editor/wire/wire.h "${PROJECT_SOURCE_DIR};${packages}"
                   "${own};${borrowed}")
