pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)

ruleproof_library(ruleproof_solver)
target_link_libraries(ruleproof_solver PUBLIC ruleproof_model PRIVATE Boost::headers PkgConfig::z3)
