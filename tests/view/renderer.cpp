#include "renderer.h"

#include "headless_context.h"
#include "test.h"

TEST_CASE("A sheet is framed and lit from both sides and casts a shadow") {
  const auto context = must(view::HeadlessContext::create());
  const auto renderer = must(view::Renderer::create(160, 120));
  const Surface surface(must(cook(bare_sheet(3, 1))));
  const DVec3 far_away = {1e6, 0, 0};
  const Pose pose = {far_away + DVec3{0, 0.4, 0}, Quat::from_degrees({GENERATE(0.0F, 180.0F), 0, 0})};
  view::Frame frame = {{{surface.vertices(), surface.indices(), pose, {1, 0, 0}}}, {{far_away}}};
  frame.focus = view::focus_on(frame.models);
  renderer->draw(frame);
  const view::Picture picture = renderer->read();

  int red = 0;
  int red_on_border = 0;
  int shaded = 0;
  for (std::size_t pixel = 0; pixel < picture.rgb.size() / 3; ++pixel) {
    const std::uint8_t* rgb = &picture.rgb[pixel * 3];
    const bool is_red = rgb[0] > 180 && rgb[1] < 110;
    red += is_red ? 1 : 0;
    red_on_border += is_red && (pixel % 160 == 0 || pixel % 160 == 159) ? 1 : 0;
    shaded += rgb[0] < 145 && rgb[1] > 100 ? 1 : 0;
  }
  CHECK(red > 1500);
  CHECK(red_on_border == 0);
  CHECK(shaded > 1000);
  CHECK(view::encode_png(picture).starts_with("\x89PNG"));
}
