pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(documents REQUIRED IMPORTED_TARGET gumbo libzip pugixml)

ruleproof_library(ruleproof_model)
target_link_libraries(ruleproof_model PRIVATE Boost::headers PkgConfig::md4c PkgConfig::utf8proc
                                              PkgConfig::documents Threads::Threads)
