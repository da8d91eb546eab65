#include "liquid_targets.h"

namespace supple::view {
namespace {

constexpr std::array<const char*, 3> sampler_names = {"behind", "solid_depths", "exit_depths"};
constexpr GLuint first_liquid_unit = 2;

}  // namespace

LiquidTargets::LiquidTargets() {
  glGenTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  glGenFramebuffers(static_cast<GLsizei>(framebuffers_.size()), framebuffers_.data());
}

LiquidTargets::~LiquidTargets() {
  glDeleteFramebuffers(static_cast<GLsizei>(framebuffers_.size()), framebuffers_.data());
  glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
}

void LiquidTargets::resize(int width, int height) {
  width_ = width;
  height_ = height;
  for (GLuint i = 0; i < textures_.size(); ++i) {
    const bool is_depth = i > 0;
    glBindTexture(GL_TEXTURE_2D, textures_[i]);
    glTexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[i / 2]);
    glFramebufferTexture(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, textures_[i], 0);
  }
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

void LiquidTargets::capture(GLuint framebuffer, int width, int height) {
  glActiveTexture(GL_TEXTURE0 + first_liquid_unit);
  if (width != width_ || height != height_) resize(width, height);
  for (GLuint i = 0; i < textures_.size(); ++i) {
    glActiveTexture(GL_TEXTURE0 + first_liquid_unit + i);
    glBindTexture(GL_TEXTURE_2D, textures_[i]);
  }
  glActiveTexture(GL_TEXTURE0);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[0]);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[1]);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void LiquidTargets::show_to(GLuint program) {
  for (GLuint i = 0; i < sampler_names.size(); ++i)
    glUniform1i(glGetUniformLocation(program, sampler_names[i]), static_cast<GLint>(first_liquid_unit + i));
}

}  // namespace supple::view
