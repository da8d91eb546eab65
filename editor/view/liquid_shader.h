// The GLSL that draws a liquid over what has been drawn already.
#pragma once

namespace supple::view {

// Light from behind is bent at the surface, and dyed and scattered by the depth that it crosses (Beer's law). The sky
// and the sun are mirrored by Schlick's form of Fresnel's.
inline constexpr const char* liquid_shader = R"(#version 330 core
in vec3 place;
in vec3 facing;
in vec3 tint;
uniform sampler2D behind;
uniform sampler2D solid_depths;
uniform sampler2D exit_depths;
uniform mat4 camera;
uniform mat4 from_screen;
uniform vec3 sun;
uniform vec3 eye;
uniform vec3 sky;
uniform vec3 color;
uniform float opacity;
out vec4 pixel;

vec3 linear(vec3 shown) { return pow(shown, vec3(2.2)); }

float range_to(sampler2D depths, vec2 at) {
  vec4 point = from_screen * vec4(vec3(at, texture(depths, at).r) * 2.0 - 1.0, 1.0);
  return distance(point.xyz / point.w, eye);
}

void main() {
  vec3 normal = normalize(facing);
  vec3 to_eye = normalize(eye - place);
  vec2 at = gl_FragCoord.xy / vec2(textureSize(behind, 0));
  float range = distance(place, eye);
  float depth = max(min(range_to(solid_depths, at), range_to(exit_depths, at)) - range, 0.0);

  vec4 bent = camera * vec4(place + refract(-to_eye, normal, 0.75) * min(depth, 0.25), 1.0);
  vec2 source = clamp(bent.xy / bent.w * 0.5 + 0.5, 0.001, 0.999);
  if (range_to(solid_depths, source) < range) source = at;

  vec3 dye = linear(clamp(color * tint, 0.02, 1.0));
  float murk = (depth + 0.02) * opacity / (1.02 - opacity);
  vec3 through = linear(texture(behind, source).rgb) * pow(dye, vec3(7.0 * murk));
  vec3 glow = dye * (0.4 + 0.45 * max(dot(normal, sun), 0.0));
  vec3 body = mix(glow, through, exp(-9.0 * murk));

  vec3 mirrored = reflect(-to_eye, normal);
  vec3 surroundings = linear(sky) * (0.35 + 0.9 * smoothstep(-0.1, 0.3, mirrored.y));
  float fresnel = 0.03 + 0.97 * pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 4.0);
  float glint = pow(max(dot(mirrored, sun), 0.0), 120.0);
  pixel = vec4(pow(mix(body, surroundings, fresnel) + glint, vec3(1.0 / 2.2)), 1.0);
})";

}  // namespace supple::view
