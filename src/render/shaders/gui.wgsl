// Dear ImGui's triangles, already in clip space. Their colours are sRGB, and blend as such.

@group(0) @binding(0) var glyphs: texture_2d<f32>;
@group(0) @binding(1) var glyph_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) texcoord: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn gui_vertex(@location(0) position: vec2f, @location(1) texcoord: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(vec4f(position, 0.0, 1.0), texcoord, color);
}

@fragment
fn gui_fragment(corner: Corner) -> @location(0) vec4f {
    return corner.color * textureSample(glyphs, glyph_sampler, corner.texcoord);
}
