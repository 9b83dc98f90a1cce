ruleproof_library(ruleproof_reports)
target_link_libraries(ruleproof_reports PRIVATE PkgConfig::utf8proc)
configure_file(version.cpp.in version.cpp @ONLY)
target_sources(ruleproof_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
target_link_libraries(ruleproof_reports PUBLIC ruleproof_model PRIVATE nlohmann_json::nlohmann_json)

file(GLOB built_in CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} html/page/report.* html/page/maps.* explain/lessons/*)
add_custom_command(
  OUTPUT built_in.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp "-DFILES=${built_in}" -P built_in.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS built_in.cmake ${built_in}
  COMMENT "Building the page and the books of explain into the program"
  VERBATIM)
target_sources(ruleproof_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
