find_package(CLI11 REQUIRED)

ruleproof_library(ruleproof_cli)
target_link_libraries(ruleproof_cli PUBLIC ruleproof_workbench PRIVATE CLI11::CLI11)

add_executable(ruleproof main.cpp)
target_link_libraries(ruleproof PRIVATE ruleproof_cli)
set_target_properties(ruleproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# It runs once, on a few words, and optimising CLI11 would triple the time that it takes to build.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
