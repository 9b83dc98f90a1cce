pkg_check_modules(documents REQUIRED IMPORTED_TARGET icu-i18n icu-uc libxml-2.0 libzip pugixml)

ruleproof_library(ruleproof_import)
target_link_libraries(ruleproof_import PUBLIC ruleproof_platform PRIVATE PkgConfig::utf8proc PkgConfig::documents)
