find_library(csv_library csv REQUIRED)

ruleproof_library(ruleproof_model)
target_link_libraries(ruleproof_model PUBLIC ruleproof_import PkgConfig::md4c
                      PRIVATE Boost::headers PkgConfig::utf8proc ${csv_library})
