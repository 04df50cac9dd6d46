drbc_library(report
  SOURCES
    axis_scale.cpp connections.cpp page.cpp plot.cpp text.cpp
    # One file for each command that has a report.
    ranking_report.cpp statistics_report.cpp training_report.cpp
  PUBLIC drbc_train)
drbc_embed(drbc_report report_assets ${CMAKE_CURRENT_SOURCE_DIR}/style.css)
