cairn_add_module(matter_archive LATE USES archive deformable_cooking SOURCES continuum.cpp deformables.cpp)
cairn_add_module(archive USES cooking matter_archive SOURCES
    archive.cpp checksum.cpp controllers.cpp descriptions.cpp envelope.cpp files.cpp geometry.cpp shared_objects.cpp)
