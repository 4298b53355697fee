# Builds libPhysX.a in the current folder, from the SDK in the folder SDK. `need physx` runs this.
# The tests' scenes are tiny, so nothing is optimised: that, and one precompiled header, keep the build short.

source := $(SDK)/source
folders := $(shell find $(addprefix $(source)/,common foundation geomutils lowlevel lowlevelaabb lowleveldynamics \
	physx physxcharacterkinematic physxcooking scenequery simulationcontroller task) -type d \
	| grep -Ev '/(windows|device|gpu|omnipvd)(/|$$)')
files := $(wildcard $(addsuffix /*.cpp,$(folders))) \
	$(addprefix $(source)/physxextensions/src/,ExtTriangleMeshExt.cpp ExtRigidBodyExt.cpp)
objects := $(notdir $(files:.cpp=.o))
VPATH := $(sort $(dir $(files)))

CXXFLAGS := -std=c++14 -w -pipe -fPIC -fvisibility=hidden -fno-strict-aliasing -fno-exceptions -ffunction-sections \
	-DNDEBUG -DPX_PHYSX_STATIC_LIB -DDISABLE_CUDA_PHYSX -DPX_SUPPORT_PVD=0 -I$(SDK)/include \
	$(addprefix -I,$(folders) $(addprefix $(source)/,physx/src/device physxgpu/include pvd/include \
	physxmetadata/core/include physxextensions/src))

libPhysX.a: $(objects)
	$(AR) rcs $@ $^

%.o: %.cpp common.h.gch
	$(CXX) $(CXXFLAGS) -include common.h -c $< -o $@

common.h.gch:
	printf '#include <%s>\n' PxPhysicsAPI.h foundation/PxVecMath.h foundation/PxVecTransform.h foundation/PxHashMap.h \
		foundation/PxArray.h >common.h
	$(CXX) $(CXXFLAGS) common.h -o $@
