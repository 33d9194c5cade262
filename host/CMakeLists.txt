add_subdirectory(model)
add_subdirectory(stats)
add_subdirectory(cpu)
