find_library(csv_library csv REQUIRED)

find_package(asmjit CONFIG REQUIRED)
find_package(cereal CONFIG REQUIRED)
ruleproof_library(ruleproof_model)
target_link_libraries(ruleproof_model PUBLIC ruleproof_import PkgConfig::md4c cereal::cereal
                      PRIVATE asmjit::asmjit Boost::headers PkgConfig::utf8proc ${csv_library})
