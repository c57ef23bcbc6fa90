cairn_add_module(batch USES api SOURCES batch.cpp crew.cpp residency.cpp submission.cpp tenancies.cpp)
