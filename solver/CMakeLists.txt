pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)

ruleproof_library(ruleproof_solver)
target_link_libraries(ruleproof_solver PUBLIC ruleproof_model PRIVATE Boost::headers PkgConfig::z3 PkgConfig::gmpxx)
