ruleproof_library(ruleproof_platform)
target_link_libraries(ruleproof_platform PRIVATE Boost::headers Threads::Threads)
