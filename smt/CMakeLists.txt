gweiqi_library(smt
  FOLDERS solver kernel rules value bounded induction  language
  PUBLIC gweiqi::model
  PRIVATE PkgConfig::z3 Threads::Threads fmt::fmt)
gweiqi_compile_quickly(gweiqi_smt)
gweiqi_embed(gweiqi_smt proofs proofs proof)
