farshore_subdirectories()
