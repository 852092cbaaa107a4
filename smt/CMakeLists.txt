gweiqi_library(smt
  FOLDERS solver rules value bounded induction transform theory
  PUBLIC gweiqi::model
  PRIVATE PkgConfig::z3 Threads::Threads fmt::fmt)
gweiqi_compile_quickly(gweiqi_smt)
