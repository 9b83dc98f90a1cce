find_library(csv_library csv REQUIRED)

find_package(asmjit CONFIG REQUIRED)
ruleproof_library(ruleproof_model)
target_link_libraries(ruleproof_model PUBLIC ruleproof_import PkgConfig::md4c
                      PRIVATE asmjit::asmjit Boost::headers PkgConfig::utf8proc ${csv_library})
