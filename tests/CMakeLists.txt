find_package(GTest REQUIRED)
include(GoogleTest)

# The reference interpreter plays every run of thousands of books, so unlike the tests it is optimised.
file(GLOB_RECURSE oracle_sources CONFIGURE_DEPENDS oracle/*.cpp)
list(FILTER oracle_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(ruleproof_oracle STATIC ${oracle_sources})
ruleproof_group_into_units(ruleproof_oracle ${oracle_sources})
target_link_libraries(ruleproof_oracle PUBLIC ruleproof_cli nlohmann_json::nlohmann_json PRIVATE Boost::headers)
target_compile_options(ruleproof_oracle PRIVATE -O1)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp fuzzing/targets.cpp)
add_library(ruleproof_test_cases OBJECT ${sources})
target_link_libraries(ruleproof_test_cases PUBLIC GTest::gtest_main ruleproof_oracle rapidcheck)
ruleproof_group_into_units(ruleproof_test_cases ${sources})
# Optimising the tests themselves would double the time that they take to build. They are linked last, since of each
# template the linker keeps the first copy.
target_compile_options(ruleproof_test_cases PRIVATE -O0)
add_executable(ruleproof_tests)
foreach(part IN ITEMS model solver properties questions reports workbench oracle)
  target_sources(ruleproof_tests PRIVATE $<TARGET_OBJECTS:ruleproof_${part}>)
endforeach()
target_link_libraries(ruleproof_tests PRIVATE ruleproof_test_cases)
# No folder can be made there, so the programs that tests start leave the user's cache alone.
gtest_discover_tests(ruleproof_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                     PROPERTIES ENVIRONMENT XDG_CACHE_HOME=/dev/null)

# Some tests run the program from a shell.
add_dependencies(ruleproof_tests ruleproof)

add_test(NAME HtmlBrowser COMMAND /usr/bin/python3 tests/html/browser_test.py $<TARGET_FILE:ruleproof>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(HtmlBrowser PROPERTIES TIMEOUT 300)
add_test(NAME StudioBrowser COMMAND /usr/bin/python3 tests/editor/studio_test.py $<TARGET_FILE:ruleproof>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME Neovim COMMAND ${CMAKE_COMMAND} -E env RULEPROOF=$<TARGET_FILE:ruleproof> nvim --headless --clean -n -c
                             "luafile tests/editor/neovim_test.lua" -c cquit WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(StudioBrowser Neovim PROPERTIES TIMEOUT 600)
