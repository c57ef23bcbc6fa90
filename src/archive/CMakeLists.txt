cairn_add_module(archive USES cooking SOURCES
    archive.cpp checksum.cpp controllers.cpp descriptions.cpp envelope.cpp files.cpp geometry.cpp shared_objects.cpp)
