// One PhysX scene behind a C interface, for PhysXScene.cs. Its settings are Unity's documented defaults.
#include <PxPhysicsAPI.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <utility>

using namespace physx;

#define EXPORT extern "C" __attribute__((visibility("default")))

namespace {

enum Motion : int { STATIC, KINEMATIC, DYNAMIC };

// A box if its radius is 0, else an upright capsule whose half height, less its caps, is half.y.
struct Form {
    PxVec3 center, half;
    float radius;
};

std::set<std::pair<const PxActor*, const PxActor*>> ignored;

bool collide(const PxActor* a, const PxActor* b) { return ignored.count({a, b}) + ignored.count({b, a}) == 0; }

struct Host : PxAllocatorCallback, PxErrorCallback, PxCpuDispatcher, PxSimulationFilterCallback {
    void* allocate(size_t size, const char*, const char*, int) override {
        return aligned_alloc(16, (size + 15) / 16 * 16);
    }
    void deallocate(void* memory) override { free(memory); }
    void reportError(PxErrorCode::Enum, const char* message, const char* file, int line) override {
        fprintf(stderr, "PhysX, %s:%d: %s\n", file, line, message);
        abort();
    }
    void submitTask(PxBaseTask& task) override {
        task.run();
        task.release();
    }
    uint32_t getWorkerCount() const override { return 0; }
    PxFilterFlags pairFound(PxU32, PxFilterObjectAttributes, PxFilterData, const PxActor* a, const PxShape*,
                            PxFilterObjectAttributes, PxFilterData, const PxActor* b, const PxShape*,
                            PxPairFlags&) override {
        return collide(a, b) ? PxFilterFlag::eDEFAULT : PxFilterFlag::eSUPPRESS;
    }
    void pairLost(PxU32, PxFilterObjectAttributes, PxFilterData, PxFilterObjectAttributes, PxFilterData,
                  bool) override {}
    bool statusChange(PxU32&, PxPairFlags&, PxFilterFlags&) override { return false; }
};

struct MoveFilter : PxQueryFilterCallback, PxControllerFilterCallback {
    const PxActor* mover;
    float stride;

    MoveFilter(const PxActor* actor, float stride) : mover(actor), stride(stride) {}
    PxQueryHitType::Enum preFilter(const PxFilterData&, const PxShape*, const PxRigidActor* actor,
                                   PxHitFlags&) override {
        return collide(mover, actor) ? PxQueryHitType::eBLOCK : PxQueryHitType::eNONE;
    }
    PxQueryHitType::Enum postFilter(const PxFilterData&, const PxQueryHit&) override { return PxQueryHitType::eBLOCK; }
    // PhysX asks about every other controller, however far away, which would be most of a crowd's time.
    bool filter(const PxController& a, const PxController& b) override {
        auto radius = [](const PxController& c) {
            return static_cast<const PxCapsuleController&>(c).getRadius() + c.getContactOffset();
        };
        PxVec3 offset = toVec3(a.getPosition()) - toVec3(b.getPosition());
        return std::hypot(offset.x, offset.z) < stride + 2 * (radius(a) + radius(b)) && collide(a.getActor(), b.getActor());
    }
};

PxFilterFlags ask_host(PxFilterObjectAttributes, PxFilterData, PxFilterObjectAttributes, PxFilterData,
                       PxPairFlags& flags, const void*, PxU32) {
    flags = PxPairFlag::eCONTACT_DEFAULT;
    return PxFilterFlag::eCALLBACK;
}

Host host;
PxPhysics* physics;
PxMaterial* material;
PxScene* scene;
PxControllerManager* controllers;

void attach(PxRigidActor* actor, PxShape* shape) {
    shape->setContactOffset(0.01f);
    actor->attachShape(*shape);
    shape->release();
}

PxExtendedVec3 extended(const PxVec3& point) { return {point.x, point.y, point.z}; }

}  // namespace

EXPORT void scene_open(const PxVec3* gravity) {
    if (!physics) {
        PxFoundation* foundation = PxCreateFoundation(PX_PHYSICS_VERSION, host, host);
        physics = PxCreateBasePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
        material = physics->createMaterial(0.6f, 0.6f, 0);
    }
    PxSceneDesc settings(physics->getTolerancesScale());
    settings.gravity = *gravity;
    settings.cpuDispatcher = &host;
    settings.filterShader = ask_host;
    settings.filterCallback = &host;
    scene = physics->createScene(settings);
    controllers = PxCreateControllerManager(*scene);
}

EXPORT void scene_close() {
    controllers->release();
    scene->release();
    ignored.clear();
}

EXPORT void scene_simulate(float seconds) {
    scene->simulate(seconds);
    scene->fetchResults(true);
}

EXPORT PxRigidActor* actor_add(Motion motion, const PxTransform* pose, const Form* form, int falls, int upright) {
    PxRigidActor* actor = motion == STATIC ? static_cast<PxRigidActor*>(physics->createRigidStatic(*pose))
                                           : physics->createRigidDynamic(*pose);
    bool is_box = form->radius == 0;
    PxShape* shape = is_box ? physics->createShape(PxBoxGeometry(form->half), *material, true)
                            : physics->createShape(PxCapsuleGeometry(form->radius, form->half.y), *material, true);
    // PhysX lays a capsule along X.
    shape->setLocalPose({form->center, PxQuat(is_box ? 0 : PxHalfPi, {0, 0, 1})});
    attach(actor, shape);
    if (auto* body = actor->is<PxRigidDynamic>()) {
        PxRigidBodyExt::setMassAndUpdateInertia(*body, 1);
        body->setRigidBodyFlag(PxRigidBodyFlag::eKINEMATIC, motion == KINEMATIC);
        body->setActorFlag(PxActorFlag::eDISABLE_GRAVITY, !falls);
        // To PhysX, an inertia of zero is an infinite one.
        if (upright) body->setMassSpaceInertiaTensor(PxVec3(0));
        body->setSolverIterationCounts(6, 1);
        body->setSleepThreshold(0.005f);
    }
    scene->addActor(*actor);
    return actor;
}

EXPORT PxRigidActor* mesh_add(const PxTransform* pose, const PxVec3* vertices, PxU32 vertex_count, const PxU32* indices,
                              PxU32 triangle_count) {
    PxTriangleMeshDesc data;
    data.points.data = vertices;
    data.points.stride = sizeof(PxVec3);
    data.points.count = vertex_count;
    data.triangles.data = indices;
    data.triangles.stride = 3 * sizeof(PxU32);
    data.triangles.count = triangle_count;
    PxTriangleMesh* mesh = PxCreateTriangleMesh({PxTolerancesScale()}, data, physics->getPhysicsInsertionCallback());
    PxRigidActor* actor = physics->createRigidStatic(*pose);
    attach(actor, physics->createShape(PxTriangleMeshGeometry(mesh), *material, true));
    mesh->release();
    scene->addActor(*actor);
    return actor;
}

EXPORT void actor_lock_height(PxRigidDynamic* body) {
    body->setRigidDynamicLockFlag(PxRigidDynamicLockFlag::eLOCK_LINEAR_Y, true);
    // This version of PhysX goes on applying gravity along a locked axis.
    body->setActorFlag(PxActorFlag::eDISABLE_GRAVITY, true);
}

EXPORT void actor_place(PxRigidActor* actor, const PxTransform* pose) { actor->setGlobalPose(*pose); }
EXPORT void actor_move(PxRigidDynamic* body, const PxTransform* pose) { body->setKinematicTarget(*pose); }
EXPORT void actor_set_velocity(PxRigidDynamic* body, const PxVec3* velocity) { body->setLinearVelocity(*velocity); }

EXPORT void actor_read(PxRigidDynamic* body, PxTransform* pose, PxVec3* velocity) {
    *pose = body->getGlobalPose();
    *velocity = body->getLinearVelocity();
}

EXPORT void actors_ignore(PxActor* a, PxActor* b, int ignore) {
    if (ignore) {
        ignored.insert({a, b});
    } else {
        ignored.erase({a, b});
    }
    scene->resetFiltering(*a);
    for (PxU32 i = 0; i < controllers->getNbControllers(); i++) controllers->getController(i)->invalidateCache();
}

EXPORT PxController* controller_add(const PxVec3* center, const Form* form, float skin, int climbs_freely,
                                    PxActor** actor) {
    PxCapsuleControllerDesc settings;
    settings.position = extended(*center);
    settings.radius = form->radius;
    settings.height = 2 * form->half.y;
    settings.contactOffset = skin;
    settings.stepOffset = 0;
    settings.climbingMode = climbs_freely ? PxCapsuleClimbingMode::eEASY : PxCapsuleClimbingMode::eCONSTRAINED;
    settings.material = material;
    PxController* controller = controllers->createController(settings);
    *actor = controller->getActor();
    return controller;
}

// Moves it on from `center`, which is updated. The result has the bits of Unity's CollisionFlags.
EXPORT int controller_move(PxController* controller, PxVec3* center, const PxVec3* motion, float step,
                           float slope_degrees, float least, float seconds) {
    if (toVec3(controller->getPosition()) != *center) controller->setPosition(extended(*center));
    controller->setStepOffset(step);
    controller->setSlopeLimit(PxCos(slope_degrees * PxPi / 180));
    MoveFilter filter(controller->getActor(), motion->magnitude());
    PxU32 flags = controller->move(*motion, least, seconds, {nullptr, &filter, &filter});
    *center = toVec3(controller->getPosition());
    return static_cast<int>(flags);
}
