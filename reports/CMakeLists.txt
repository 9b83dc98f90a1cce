find_package(nlohmann_json 3.11 REQUIRED)

ruleproof_library(ruleproof_reports)
target_link_libraries(ruleproof_reports PUBLIC ruleproof_model PRIVATE nlohmann_json::nlohmann_json)
