# libFuzzer without its own main, so that it can run on a thread with a stack for the deepest book allowed.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
                OUTPUT_VARIABLE driver OUTPUT_STRIP_TRAILING_WHITESPACE)
add_executable(fuzz_parsers driver.cpp targets.cpp)
target_link_libraries(fuzz_parsers PRIVATE ruleproof_reports ${driver})
set_target_properties(fuzz_parsers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
