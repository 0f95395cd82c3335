add_subdirectory(host)
add_subdirectory(bench)
add_subdirectory(cli)
add_subdirectory(shell)
