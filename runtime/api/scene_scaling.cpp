// A scene at another size.
#include <map>

#include "float_mode.h"
#include "resized_settings.h"
#include "supple/scene.h"

namespace supple {
namespace {

Status resize_shape(Shape& shape, const Resizing& by) {
  const Result<Shape> resized = shape.scaled(by.scale, by.mirrors);
  SUPPLE_TRY(resized);
  shape = *resized;
  return {};
}

float resized_compliance(float compliance, const Cooked& cooked, const Resizing& by) {
  return std::min(compliance * by.power(cooked.type() == ActorType::cloth ? -1 : -2), 1e9F);
}

Status resize_actor(Scene::Actor& actor, const Resizing& by) {
  actor.definition.pose = by.pose(actor.definition.pose);
  actor.definition.velocity = by.point(actor.definition.velocity);
  actor.mesh.reset();
  for (Scene::Attachment& pin : actor.attachments) {
    pin.compliance = resized_compliance(pin.compliance, actor.cooked, by);
    if (pin.breaking_force)
      pin.breaking_force =
          std::min(*pin.breaking_force * by.power(actor.cooked.type() == ActorType::cloth ? 2 : 3), 9e14F);
  }
  for (Fill& fill : actor.fills) {
    const Box box = by.box(Box{fill.min, fill.max});
    fill = {box.min, box.max, fill.color};
  }
  for (Emitter& emitter : actor.emitters) {
    emitter = resized(emitter, by);
    if (emitter.volume) SUPPLE_TRY(resize_shape(*emitter.volume, by));
  }
  return {};
}

// An angle about the mirrored axis has the same sign as before, and so has a slider's travel along its own.
void resize_joint(JointDefinition& joint, const Resizing& by) {
  joint.anchor = by.point(joint.anchor);
  if (joint.anchor_b) joint.anchor_b = by.point(*joint.anchor_b);
  joint.axis = joint.type == JointType::slider ? by.direction(joint.axis) : by.axis(joint.axis);
  joint.settings = resized(joint.settings, joint.type, by.scale);
}

}  // namespace

Result<Scene> scaled(Scene scene, float scale, bool mirrored) {
  const FloatMode mode;
  SUPPLE_TRY(validate(instance_scale_field, scale));
  const Resizing by = {scale, mirrored};
  scene.script.clear();
  if (by.is_identity()) return scene;
  // Each holds its original too, so that no address is used twice.
  std::map<const CookedData*, std::pair<Cooked, Cooked>> shared;
  for (Scene::Actor& actor : scene.actors) {
    auto entry = shared.find(&actor.cooked.data());
    if (entry == shared.end()) {
      const Result<Cooked> cooked = actor.cooked.scaled(scale, mirrored);
      SUPPLE_TRY(cooked);
      entry = shared.emplace(&actor.cooked.data(), std::pair(actor.cooked, *cooked)).first;
    }
    actor.cooked = entry->second.second;
    SUPPLE_TRY(resize_actor(actor, by));
  }
  for (Scene::Stitch& stitch : scene.stitches) {
    if (stitch.a.actor < scene.actors.size())
      stitch.compliance = resized_compliance(stitch.compliance, scene.actors[stitch.a.actor].cooked, by);
  }
  for (Scene::Body& body : scene.bodies) {
    SUPPLE_TRY(resize_shape(body.collider.shape, by));
    body.collider.pose = by.pose(body.collider.pose);
    body.velocity = by.point(body.velocity);
    body.spin = by.axis(body.spin);
    if (body.dynamic) body.dynamic = resized(*body.dynamic, by);
  }
  for (Scene::Joint& joint : scene.joints) resize_joint(joint.definition, by);
  for (ForceZone& zone : scene.zones) zone = resized(zone, by);
  for (Scene::Performer& performer : scene.characters) performer.collider.pose = by.pose(performer.collider.pose);
  for (Drain& drain : scene.drains) {
    SUPPLE_TRY(resize_shape(drain.shape, by));
    drain.pose = by.pose(drain.pose);
  }
  return scene;
}

}  // namespace supple
