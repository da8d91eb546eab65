#include "renderer.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "shaders.h"

namespace supple::view {
namespace {

constexpr int shadow_size = 2048;
constexpr int samples = 4;
constexpr GLuint tint_location = 2;
constexpr float half_view_angle = 0.28F;  // Radians, across the picture's shorter side.
constexpr Vec3 sky_color = {0.86F, 0.89F, 0.93F};
constexpr Vec3 ground_color = {0.80F, 0.80F, 0.79F};

glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }

glm::vec3 direction(float yaw, float pitch) {
  return glm::quat(glm::radians(glm::vec3(-pitch, yaw, 0))) * glm::vec3(0, 0, 1);
}

// From the pose's own space to the shaders'.
glm::mat4 model_matrix(const Pose& pose, const Focus& focus) {
  const Quat& q = pose.rotation;
  return glm::translate(glm::scale(glm::mat4(1), glm::vec3(1 / focus.radius)),
                        to_glm(narrow(pose.position - focus.centre))) *
         glm::mat4_cast(glm::quat(q.w, q.x, q.y, q.z));
}

GLuint link_program(const char* fragment_shader) {
  const GLuint program = glCreateProgram();
  for (const auto& [type, source] :
       {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  return program;
}

class GlRenderer final : public Renderer {
 public:
  GlRenderer(int width, int height) : width_(width), height_(height) {
    glGenFramebuffers(static_cast<GLsizei>(framebuffers_.size()), framebuffers_.data());
    glGenRenderbuffers(static_cast<GLsizei>(renderbuffers_.size()), renderbuffers_.data());
    attach(drawn, renderbuffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0, samples);
    attach(drawn, renderbuffers_[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, samples);
    attach(resolved, renderbuffers_[2], GL_RGBA8, GL_COLOR_ATTACHMENT0, 0);
    make_shadow_map();
    make_vertex_array();
  }

  GlRenderer(const GlRenderer&) = delete;
  GlRenderer& operator=(const GlRenderer&) = delete;

  ~GlRenderer() override {
    glDeleteFramebuffers(static_cast<GLsizei>(framebuffers_.size()), framebuffers_.data());
    glDeleteRenderbuffers(static_cast<GLsizei>(renderbuffers_.size()), renderbuffers_.data());
    glDeleteBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
    glDeleteTextures(1, &shadow_map_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(depth_program_);
    glDeleteProgram(lit_program_);
  }

  bool works() const {
    const auto complete = [](GLuint framebuffer) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    };
    glUseProgram(depth_program_);
    glUseProgram(lit_program_);
    return std::all_of(framebuffers_.begin(), framebuffers_.end(), complete) && glGetError() == GL_NO_ERROR;
  }

  void draw(const Frame& frame) override {
    // The sun stays over the camera's shoulder, so the side that is looked at is lit.
    const glm::vec3 sun = direction(frame.camera.yaw - 55, 48);
    const glm::mat4 sun_camera =
        glm::ortho(-1.5F, 1.5F, -1.5F, 1.5F, -4.0F, 4.0F) * glm::lookAt(sun, glm::vec3(0), {0, 1, 0});
    glEnable(GL_DEPTH_TEST);
    glBindVertexArray(vertex_array_);

    start_pass(shadow, depth_program_, shadow_size, shadow_size, sun_camera);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(3, 8);
    for (const Model& model : frame.models) draw_model(model, frame.focus);
    glDisable(GL_POLYGON_OFFSET_FILL);

    const float distance = 1.04F / std::sin(half_view_angle) / frame.camera.zoom;
    const glm::vec3 eye = direction(frame.camera.yaw, std::clamp(frame.camera.pitch, -89.9F, 89.9F)) * distance;
    const float aspect = static_cast<float>(width_) / static_cast<float>(height_);
    const float view_angle = 2 * std::atan(std::tan(half_view_angle) / std::min(aspect, 1.0F));
    start_pass(drawn, lit_program_, width_, height_,
               glm::perspective(view_angle, aspect, distance * 0.05F, distance + 30) *
                   glm::lookAt(eye, glm::vec3(0), {0, 1, 0}));
    glBindTexture(GL_TEXTURE_2D, shadow_map_);
    set("sun_camera", sun_camera);
    set("sun", sun);
    set("eye", eye);
    set("sky", to_glm(sky_color));
    set("ground", false);
    for (const Model& model : frame.models) draw_model(model, frame.focus);
    set("ground", true);
    glEnable(GL_CULL_FACE);
    for (const Pose& ground : frame.grounds) draw_ground(ground, frame.focus);
    glDisable(GL_CULL_FACE);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[resolved]);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }

  Picture read() override {
    const auto row_bytes = static_cast<std::size_t>(width_) * 3;
    Picture picture = {width_, height_, std::vector<std::uint8_t>(row_bytes * static_cast<std::size_t>(height_))};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[resolved]);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int row = 0; row < height_; ++row) {
      glReadPixels(0, height_ - 1 - row, width_, 1, GL_RGB, GL_UNSIGNED_BYTE,
                   &picture.rgb[row_bytes * static_cast<std::size_t>(row)]);
    }
    return picture;
  }

 private:
  enum Target : std::size_t { shadow, drawn, resolved };

  void attach(Target target, GLuint renderbuffer, GLenum format, GLenum point, int sample_count) const {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, width_, height_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[target]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer);
  }

  void make_shadow_map() {
    glGenTextures(1, &shadow_map_);
    glBindTexture(GL_TEXTURE_2D, shadow_map_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadow_size, shadow_size, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[shadow]);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow_map_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }

  void make_vertex_array() {
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    glGenBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
    GLuint location = 0;
    for (const std::size_t offset : {offsetof(Surface::Vertex, position), offsetof(Surface::Vertex, normal)}) {
      glEnableVertexAttribArray(location);
      void* const start = reinterpret_cast<void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL wants it so.
      glVertexAttribPointer(location++, 3, GL_FLOAT, GL_FALSE, sizeof(Surface::Vertex), start);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[2]);
    glVertexAttribPointer(tint_location, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  }

  GLint uniform(const char* name) const { return glGetUniformLocation(program_, name); }
  void set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(uniform(name), 1, GL_FALSE, glm::value_ptr(value));
  }
  void set(const char* name, glm::vec3 value) const { glUniform3fv(uniform(name), 1, glm::value_ptr(value)); }
  void set(const char* name, bool value) const { glUniform1i(uniform(name), value ? 1 : 0); }

  void start_pass(Target target, GLuint program, int width, int height, const glm::mat4& camera) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[target]);
    glViewport(0, 0, width, height);
    glClearColor(sky_color.x, sky_color.y, sky_color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    program_ = program;
    glUseProgram(program);
    set("camera", camera);
  }

  void draw_model(const Model& model, const Focus& focus) const {
    set("model", model_matrix(model.pose, focus));
    set("color", to_glm(model.color));
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[2]);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(model.tints.size_bytes()), model.tints.data(),
                 GL_STREAM_DRAW);
    (model.tints.empty() ? glDisableVertexAttribArray : glEnableVertexAttribArray)(tint_location);
    glVertexAttrib3f(tint_location, 1, 1, 1);
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(model.vertices.size_bytes()), model.vertices.data(),
                 GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(model.indices.size_bytes()), model.indices.data(),
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(model.indices.size()), GL_UNSIGNED_INT, nullptr);
  }

  // A square under the focus. Its cells are a power of ten in metres, and stay put in the world.
  void draw_ground(const Pose& ground, const Focus& focus) const {
    const double cell = std::pow(10.0, std::floor(std::log10(double{focus.radius} * 0.7)));
    const DVec3 local = ground.rotation.inverse() * (focus.centre - ground.position);
    const DVec3 corner = DVec3{std::round(local.x / cell / 10), 0, std::round(local.z / cell / 10)} * (cell * 10);
    const Pose pose = {ground.position + ground.rotation * corner, ground.rotation};
    set("to_grid",
        glm::scale(glm::mat4(1), glm::vec3(static_cast<float>(1 / cell))) * glm::inverse(model_matrix(pose, focus)));
    const float reach = focus.radius * 20;
    const Vec3 up = {0, 1, 0};
    const std::array<Surface::Vertex, 4> vertices = {
        {{{-reach, 0, -reach}, up}, {{-reach, 0, reach}, up}, {{reach, 0, reach}, up}, {{reach, 0, -reach}, up}}};
    constexpr std::array<std::uint32_t, 6> indices = {0, 1, 2, 0, 2, 3};
    draw_model({vertices, indices, pose, ground_color}, focus);
  }

  int width_;
  int height_;
  std::array<GLuint, 3> framebuffers_{};
  std::array<GLuint, 3> renderbuffers_{};
  std::array<GLuint, 3> buffers_{};
  GLuint shadow_map_ = 0;
  GLuint vertex_array_ = 0;
  GLuint depth_program_ = link_program(depth_shader);
  GLuint lit_program_ = link_program(lit_shader);
  GLuint program_ = 0;
};

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(int width, int height) {
  auto renderer = std::make_unique<GlRenderer>(width, height);
  if (renderer->works()) return std::unique_ptr<Renderer>(std::move(renderer));
  return Error{ErrorCode::unsupported, "this OpenGL driver cannot draw a picture of that size; try a smaller one", {}};
}

}  // namespace supple::view
