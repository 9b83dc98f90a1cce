ruleproof_library(ruleproof_model)
target_link_libraries(ruleproof_model PUBLIC ruleproof_import PRIVATE Boost::headers PkgConfig::md4c)
