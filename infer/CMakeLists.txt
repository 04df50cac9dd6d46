drbc_library(infer
  SOURCES auto_method.cpp evaluation.cpp evaluation_writer.cpp methods.cpp metrics.cpp order.cpp
          quoting.cpp ranking.cpp ranking_writer.cpp scorer.cpp
  PUBLIC drbc_data
  PRIVATE drbc_model hwy::hwy_contrib)
