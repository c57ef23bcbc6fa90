/// Writes USD text.
#pragma once

#include <cairn/c/scene_desc.h>

typedef struct cairn_usda {
    const char* text;
    CAIRN_LIST(cairn_notice) notices;
} cairn_usda;

CAIRN_API cairn_status cairn_save_usda(const cairn_scene_desc* desc, const char* path, cairn_notice** notices,
                                       size_t* count);
CAIRN_API cairn_status cairn_to_usda(const cairn_scene_desc* desc, cairn_usda** usda);
