cairn_add_module(deformable_archive LATE USES archive deformable_cooking SOURCES deformables.cpp)
cairn_add_module(archive USES cooking deformable_archive SOURCES
    archive.cpp checksum.cpp controllers.cpp descriptions.cpp envelope.cpp files.cpp geometry.cpp shared_objects.cpp)
