drbc_library(train
  SOURCES checkpoint.cpp config.cpp curriculum.cpp lesson.cpp run_folder.cpp train.cpp
  PUBLIC drbc_infer drbc_model)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*.json)
drbc_embed(drbc_train preset_configs ${presets})
