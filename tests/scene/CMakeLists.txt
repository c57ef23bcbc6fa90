cairn_add_test(scene_desc_tests
    SOURCES
        bodies_test.cpp clone_test.cpp faults_test.cpp fixture.cpp infer_test.cpp joints_test.cpp meshes_test.cpp
        paths_test.cpp scale_test.cpp tessellate_test.cpp
    LINK cairn_scene cairn_api)
