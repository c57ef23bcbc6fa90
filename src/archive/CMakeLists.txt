cairn_add_module(matter_archive LATE USES archive deformable_cooking SOURCES continuum.cpp deformables.cpp)
cairn_add_module(archive USES system cooking matter_archive SOURCES
    archive.cpp checksum.cpp controllers.cpp descriptions.cpp envelope.cpp geometry.cpp shared_objects.cpp)
