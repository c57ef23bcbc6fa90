# The kernels run on the host here, so these tests are optimised, unlike those that link the world's fixture.
cairn_add_test(mesh_geometry_tests SOURCES geometry_test.cpp samples.cpp LINK cairn_geometry cairn::cairn)

cairn_add_test(mesh_tests ONE_WEBGPU_RUN SOURCES contact_test.cpp cooking_test.cpp samples.cpp LINK cairn_world_fixture)
