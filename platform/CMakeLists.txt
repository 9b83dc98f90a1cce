ruleproof_library(ruleproof_platform)
target_link_libraries(ruleproof_platform PRIVATE Boost::headers Threads::Threads)
# The cache tells builds apart by it.
target_link_options(ruleproof_platform INTERFACE LINKER:--build-id)
