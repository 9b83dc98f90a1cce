ruleproof_library(ruleproof_reports)
target_link_libraries(ruleproof_reports PRIVATE PkgConfig::utf8proc)
configure_file(version.cpp.in version.cpp @ONLY)
target_sources(ruleproof_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
target_link_libraries(ruleproof_reports PUBLIC ruleproof_model PRIVATE nlohmann_json::nlohmann_json)

file(GLOB built_in CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} html/page/report.* html/page/maps.* explain/lessons/*)
ruleproof_build_in(ruleproof_reports ruleproof::built_in_files reports/text/built_in.h ${CMAKE_CURRENT_SOURCE_DIR} "${built_in}")
