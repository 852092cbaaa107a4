gweiqi_library(engine FOLDERS . search count audit PUBLIC gweiqi::model PRIVATE Threads::Threads)
