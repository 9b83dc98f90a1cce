find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

ruleproof_library(ruleproof_reports)
target_link_libraries(ruleproof_reports PRIVATE PkgConfig::utf8proc)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS RULEPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(ruleproof_reports PUBLIC ruleproof_model PRIVATE nlohmann_json::nlohmann_json)
