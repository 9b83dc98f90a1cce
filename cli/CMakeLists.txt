find_package(CLI11 REQUIRED)

ruleproof_library(ruleproof_cli)
target_link_libraries(ruleproof_cli PUBLIC ruleproof_editor PRIVATE CLI11::CLI11)

add_executable(ruleproof main.cpp)
target_link_libraries(ruleproof PRIVATE ruleproof_cli)
set_target_properties(ruleproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The manual page and the completions, as they are installed under share/.
set(generated ${PROJECT_BINARY_DIR}/share)
add_custom_command(TARGET ruleproof POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}/man/man1 ${generated}/bash-completion/completions
          ${generated}/zsh/site-functions ${generated}/fish/vendor_completions.d
  COMMAND ruleproof manual > ${generated}/man/man1/ruleproof.1
  COMMAND ruleproof completions bash > ${generated}/bash-completion/completions/ruleproof
  COMMAND ruleproof completions zsh > ${generated}/zsh/site-functions/_ruleproof
  COMMAND ruleproof completions fish > ${generated}/fish/vendor_completions.d/ruleproof.fish)

# It runs once, on a few words, and optimising CLI11 would triple the time that it takes to build.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
