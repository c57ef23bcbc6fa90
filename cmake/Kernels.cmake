# cairn_add_kernels(<target> HEADER <path> [KERNELS <types>] [WIDE <templates>] [HEAVY | NEVER_LISTED] [NO_WEB | SMALL_ON_WEB])
#
# Compiles kernels for every device, and defines code_of<K>() for each (src/device/kernel_code.hpp).
# The header is looked for beside the CMakeLists.txt, then under src/, tests/ and the project's root. Names
# are looked up in cairn::core. Each call has its own translation units, so give a heavy kernel its own call.
#
# CUDA compiles a kernel twice: for a lone world, and for a list of worlds. HEAVY kernels get only the second
# form, which serves both at a small cost. Those that are NEVER_LISTED get only the first.
# NO_WEB kernels are built neither as WGSL nor as WebAssembly, and the host must not run them there.
# SMALL_ON_WEB ones are built for size as WebAssembly, since every page fetches them and few use them.
function(cairn_add_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HEAVY;NEVER_LISTED;NO_WEB;SMALL_ON_WEB" "HEADER" "KERNELS;WIDE")
    find_file(header_path ${arg_HEADER} NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED
        PATHS ${CMAKE_CURRENT_SOURCE_DIR} ${cairn_SOURCE_DIR}/src ${cairn_SOURCE_DIR}/tests ${cairn_SOURCE_DIR})

    # The header as the generated files name it. They hold no absolute path, so ccache can share them.
    set(include_root ${cairn_SOURCE_DIR}/src)
    cmake_path(IS_PREFIX include_root ${header_path} NORMALIZE is_in_src)
    if(NOT is_in_src)
        cmake_path(GET header_path PARENT_PATH include_root)
        target_include_directories(${target} PRIVATE ${include_root})
    endif()
    file(RELATIVE_PATH header ${include_root} ${header_path})

    list(TRANSFORM arg_WIDE APPEND "<float>" OUTPUT_VARIABLE wide_types)
    set(types ${arg_KERNELS} ${wide_types})
    list(GET types 0 first_type)
    string(MAKE_C_IDENTIFIER "${target}_${first_type}" symbol)
    string(REGEX REPLACE "_+" "_" symbol "${symbol}_kernels")
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/kernels/${symbol})
    set(templates ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernels)

    set(cpu_flags -fno-trapping-math -Wno-psabi)
    set(fast $<$<CONFIG:Release>:-O3>)
    if(EMSCRIPTEN AND arg_SMALL_ON_WEB)
        set(fast -Oz)
    endif()

    if(arg_WIDE AND NOT EMSCRIPTEN)
        # Builds of the wide kernels: the lane counts of each, and its flags. The portable one serves only
        # those who ask for more lanes than their processor has, so it is built small.
        set(builds portable)
        set(portable_widths 8 16)
        set(portable_flags $<$<NOT:$<CONFIG:Debug>>:-Os>)
        if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
            list(APPEND builds avx2 avx512)
            set(avx2_widths 8)
            set(avx2_flags ${fast} -mavx2)
            set(avx512_widths 16)
            set(avx512_flags ${fast} -mavx512f -mavx512vl -mavx512dq -mavx512bw)
            if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
                # g++ would copy a record in 16-byte pieces, and a vector loaded from those stalls.
                list(APPEND avx2_flags -mmove-max=256 -mstore-max=256)
                list(APPEND avx512_flags -mmove-max=512 -mstore-max=512)
            endif()
        endif()
        foreach(build IN LISTS builds)
            set(entries "")
            foreach(kernel IN LISTS arg_WIDE)
                foreach(width IN LISTS ${build}_widths)
                    string(APPEND entries "    cpu_entry<${kernel}<Lanes<${width}>>, true>,\n")
                endforeach()
            endforeach()
            configure_file(${templates}/wide.cpp.in ${stem}_${build}.cpp @ONLY)
            target_sources(${target} PRIVATE ${stem}_${build}.cpp)
            set_source_files_properties(${stem}_${build}.cpp TARGET_DIRECTORY ${target}
                PROPERTIES COMPILE_OPTIONS "${cpu_flags};${${build}_flags}")
        endforeach()
    endif()

    if(arg_NO_WEB)
        set(CAIRN_HAS_WEBGPU OFF)
    endif()

    set(cuda_forms Both)
    if(arg_HEAVY)
        set(cuda_forms Listed)
    elseif(arg_NEVER_LISTED)
        set(cuda_forms Lone)
    endif()

    set(definitions "")
    set(cuda_entries "")
    list(LENGTH arg_KERNELS narrow_count)
    set(index 0)
    foreach(type IN LISTS types)
        if(arg_NO_WEB AND EMSCRIPTEN)
            set(cpu "{}")
        elseif(index LESS narrow_count)
            set(cpu "single_cpu_kernel<${type}>()")
        elseif(EMSCRIPTEN)
            string(REPLACE "<float>" "<Lanes<4>>" four_lanes "${type}")
            set(cpu "single_cpu_kernel<${four_lanes}, true>()")
        else()
            math(EXPR wide_index "${index} - ${narrow_count}")
            list(GET arg_WIDE ${wide_index} kernel)
            list(TRANSFORM builds PREPEND "${symbol}_" OUTPUT_VARIABLE tables)
            list(JOIN tables ", " tables)
            set(cpu "wide_cpu_kernel<${kernel}<float>, ${kernel}<Lanes<4>>>(${wide_index}, ${tables})")
        endif()
        set(cuda nullptr)
        set(wgsl nullptr)
        if(CAIRN_HAS_CUDA)
            set(cuda "${symbol}_cuda(${index})")
        endif()
        if(CAIRN_HAS_WEBGPU)
            set(wgsl "${symbol}_wgsl(${index})")
        endif()
        string(APPEND cuda_entries "        cuda_kernel<${type}, CudaForms::${cuda_forms}>(),\n")
        string(APPEND definitions "
template <>
const KernelCode& code_of<${type}>() {
    static const CpuKernel cpu = ${cpu};
    static const KernelCode code = {\"${type}\", &cpu, ${cuda}, ${wgsl}, span_offsets_of<${type}>()};
    return code;
}
")
        math(EXPR index "${index} + 1")
    endforeach()

    set(lanes_include "")
    if(arg_WIDE)
        set(lanes_include "#include \"kernel/lanes.hpp\"")
    endif()
    configure_file(${templates}/code.cpp.in ${stem}.cpp @ONLY)
    target_sources(${target} PRIVATE ${stem}.cpp)
    set_source_files_properties(${stem}.cpp TARGET_DIRECTORY ${target}
        PROPERTIES COMPILE_OPTIONS "${cpu_flags};${fast}")
    target_link_libraries(${target} PUBLIC cairn_device)

    if(CAIRN_HAS_CUDA)
        configure_file(${templates}/cuda.cu.in ${stem}_cuda.cu @ONLY)
        target_sources(${target} PRIVATE ${stem}_cuda.cu)
        set_source_files_properties(${stem}_cuda.cu TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    if(CAIRN_HAS_WEBGPU)
        cairn_lower_kernels(${target} ${symbol}_wgsl ${header_path} ${types})
    endif()
endfunction()
