add_subdirectory(model)
add_subdirectory(stats)
add_subdirectory(cpu)
add_subdirectory(report)
