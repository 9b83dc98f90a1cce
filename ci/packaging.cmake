# What `cmake --install` installs, and the .deb that CPack makes of it.
include(GNUInstallDirs)

set(shared ${CMAKE_INSTALL_DATADIR}/ruleproof)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/ruleproof)
install(TARGETS ruleproof)
install(PROGRAMS ci/gate TYPE BIN RENAME ruleproof-gate)
install(PROGRAMS ci/pre-commit DESTINATION ${shared}/ci)
# The Action itself is used from a repository, since it builds the program.
install(DIRECTORY ci/github ci/gitlab DESTINATION ${shared}/ci PATTERN action.yml EXCLUDE PATTERN run-gate EXCLUDE
        PATTERN set-up EXCLUDE)
install(DIRECTORY corpus/ DESTINATION ${shared}/examples)
install(DIRECTORY docs DESTINATION ${manual})
install(FILES README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ TYPE DATA)

# Code from the libraries' headers and static archives is part of the program, so their notices go with it. Boost's is
# in the package that holds its headers.
file(STRINGS ci/packages libraries REGEX "^build (.*-dev|libjs-.*)$")
list(TRANSFORM libraries REPLACE "^build " "")
foreach(library IN LISTS libraries ITEMS libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev)
  file(REAL_PATH /usr/share/doc/${library}/copyright notice)
  install(FILES ${notice} DESTINATION ${manual}/notices RENAME ${library} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME ruleproof)
set(CPACK_PACKAGE_CONTACT "The Ruleproof developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Checks a rule book for gaps, contradictions and play that never ends,\nand shows each defect with the smallest case that has it.")
# The libraries are read from the program itself. These others serve diagrams, --since, PDF, spelling and opening the studio.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, git, poppler-utils, hunspell-en-us, xdg-utils")
include(CPack)
