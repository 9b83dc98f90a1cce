cmake_minimum_required(VERSION 3.25)
project(Ruleproof VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Finds the defects in a game's rules")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

option(RULEPROOF_WERROR "Treat compiler warnings as errors" ON)
set(RULEPROOF_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
option(RULEPROOF_UNIT_FOR_EACH_FOLDER "Make rebuilds shorter, and the first build longer" OFF)
option(BUILD_TESTING "Build the tests" ON)

# Aggregates are filled with designated initialisers that leave the other members at their defaults. GCC 12 gives
# -Wrestrict for plain std::string concatenation (GCC bug 105329).
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                    $<$<BOOL:${RULEPROOF_WERROR}>:-Werror>)

if(CMAKE_UNITY_BUILD)
  # GCC takes each source file of a unit for a header, in which an unnamed namespace would be a mistake.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
if(RULEPROOF_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${RULEPROOF_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${RULEPROOF_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# With CMAKE_UNITY_BUILD, a library is compiled in few units, each of which reads the headers and instantiates their
# templates once. No two of its files may therefore define one name in one namespace, even in an unnamed one within it.
# The folders that play no runs are optimised for size, which takes the compiler little more than half the time.
set(fast_folders "import|model/(base|source|prose|flow|machine)|solver/(states|odds|explore|units)|properties|tests")
function(ruleproof_group_into_units target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(unit small)
    if(folder MATCHES "^(${fast_folders})")
      set(unit fast)
    endif()
    if(RULEPROOF_UNIT_FOR_EACH_FOLDER OR folder MATCHES "^tests")
      string(MAKE_C_IDENTIFIER ${unit}_${folder} unit)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    if(unit MATCHES "^small")
      set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
                                  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
    endif()
  endforeach()
endfunction()

# One static library of every source file under the current folder.
function(ruleproof_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  ruleproof_group_into_units(${name} ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC fmt::fmt)
endfunction()

# Builds files into the program, as what `function` gives. Each path is sought under the roots in turn.
function(ruleproof_build_in target function header roots paths)
  set(sources "")
  foreach(path IN LISTS paths)
    unset(source)
    find_file(source ${path} PATHS ${roots} NO_DEFAULT_PATH NO_CACHE REQUIRED)
    list(APPEND sources ${source})
  endforeach()
  set(script ${PROJECT_SOURCE_DIR}/ci/built_in.cmake)
  add_custom_command(OUTPUT built_in.cpp DEPENDS ${script} ${sources} COMMENT "Building files into ${target}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=built_in.cpp -DFUNCTION=${function} -DHEADER=${header} "-DFILES=${paths}"
            "-DSOURCES=${sources}" -P ${script})
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
endfunction()

add_subdirectory(platform)
add_subdirectory(import)
add_subdirectory(model)
add_subdirectory(solver)
add_subdirectory(properties)
add_subdirectory(questions)
add_subdirectory(reports)
add_subdirectory(workbench)
add_subdirectory(editor)
add_subdirectory(cli)
include(ci/packaging.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RULEPROOF_SANITIZE MATCHES "fuzzer")
  add_subdirectory(tests/fuzzing)
endif()
