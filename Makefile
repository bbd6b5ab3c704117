MVN ?= mvn -B -ntp
JAVA := $(if $(JAVA_HOME),$(JAVA_HOME)/bin/)java
sources = pom.xml $(shell find core adapters/process $(1) \
	-name target -prune -o \( -name pom.xml -o -path '*/src/main/*' \) -print)

.NOTPARALLEL:
.PHONY: demo build test scenario lane native test-native dist bench lint tools format clean

# $(call E2E_MAIN,CLASS,JAVA_COMMAND): a main class of e2e/scenarios.
define E2E_MAIN
@$(MVN) -q test-compile dependency:build-classpath -Dunchecked -pl e2e/scenarios -am
@TEST_JAVA="$(JAVA)" exec $(2) -XX:+UseSerialGC -Dslf4j.internal.verbosity=ERROR -Dcheckout="$(CURDIR)" \
	-cp "e2e/scenarios/target/test-classes:$$(cat e2e/scenarios/target/classpath)" dev.nameplate.e2e.$(1)
endef

demo: build tools
	$(call E2E_MAIN,demo.Demo,$(JAVA) -XX:TieredStopAtLevel=1)

build: target/built
target/built: $(call sources,adapters metadata-client node-agent controller cli) scripts/write-launchers
	$(MVN) -q package -Dunchecked -Dmaven.test.skip -pl node-agent,controller,cli -am
	scripts/write-launchers
	@touch $@

# Forgetting what was compiled makes the checks see classes that an unchecked build left behind.
test: tools
	@rm -rf */target/maven-status */*/target/maven-status
	scripts/write-launchers
	$(MVN) package
	@touch target/built

# One class of e2e/scenarios, against the programs as last built: make scenario T=SomeTest
scenario: tools
	$(MVN) -q test -Dunchecked -pl e2e/scenarios -am -Dtest='$(T)' $(FLAGS)

# A lane is a JUnit tag that `make test` leaves out (`slow.tags` in pom.xml). `make test-TAG`
# builds and runs it; `make lane TAG=... [T=SomeTest]` only runs it.
LANES := kubelet openstack gcfg browser dist
# These lanes' test JVMs get a network namespace with only loopback.
LOOPBACK_LANES := kubelet openstack browser dist

.PHONY: $(LANES:%=test-%)
$(filter-out test-dist,$(LANES:%=test-%)): build
test-dist: dist
$(LANES:%=test-%): test-%:
	@$(MAKE) --no-print-directory lane TAG=$*

lane: MODULES = $(shell grep -rlF '@Tag("$(TAG)")' */src/test */*/src/test | sed 's,/src/test/.*,,' | sort -u | paste -sd, -)
lane: tools
	$(if $(filter kubelet,$(TAG)),@scripts/fetch-tools kubeadm)
	@test -n "$(MODULES)" || { echo "No test is tagged '$(TAG)'." >&2; exit 2; }
	TEST_JAVA="$(JAVA)" $(MVN) test -Dunchecked -pl $(MODULES) -am -Dgroups=$(TAG) -Dslow.tags=none $(if $(T),-Dtest='$(T)') \
		$(if $(filter $(TAG),$(LOOPBACK_LANES)),-Djvm="$(CURDIR)/scripts/loopback/bin/java") $(FLAGS)

# make fuzz [FUZZ_TIME=10m] [T=OpenRc]: Jazzer on each parser, or on those whose test's name holds T.
FUZZ_TIME ?= 1m
.PHONY: fuzz
fuzz:
	@MVN='$(MVN)' scripts/fuzz '$(FUZZ_TIME)' '$(T)'

# make native [PROGRAMS="nameplate-agent ..."] [QUICK=1]; QUICK trades the binary's speed for the build's.
PROGRAMS ?= nameplate-agent nameplate nameplate-controller
NATIVE = MVN='$(MVN)' scripts/build-native $(1) $@ $(if $(QUICK),-Dquarkus.native.additional-build-args-append=-Ob)
NATIVE_MODE := target/native-$(if $(QUICK),quick,optimised)

native: $(PROGRAMS:%=target/native/%)
target/native/nameplate-agent: $(NATIVE_MODE) $(call sources,adapters/cloud-config metadata-client node-agent)
	$(call NATIVE,node-agent)
target/native/nameplate: $(NATIVE_MODE) $(call sources,adapters cli)
	$(call NATIVE,cli)
target/native/nameplate-controller: $(NATIVE_MODE) $(call sources,adapters controller)
	$(call NATIVE,controller)

# A change of mode outdates every binary, so that no quick build is shipped.
$(NATIVE_MODE):
	@mkdir -p target && rm -f target/native-quick target/native-optimised && touch $@

test-native: native tools
	$(MVN) test -Dunchecked -pl e2e/scenarios -am -Dtest='$(or $(T),dev.nameplate.e2e.**.*Test)' -Dprograms=target/native

# The name that the image, the chart and the manifest give the controller's image.
IMAGE ?= localhost/nameplate-controller

dist:
	@for tool in dpkg-deb rpmbuild; do command -v $$tool >/dev/null || \
		{ echo "make dist needs $$tool; install the packages dpkg and rpm (rpm-build on Fedora)." >&2; exit 2; }; done
	@$(MAKE) --no-print-directory native
	@scripts/fetch-tools helm
	rm -rf target/dist
	for program in $(PROGRAMS); do scripts/write-archive $$program || exit; done
	scripts/write-packages
	scripts/write-controller $(IMAGE)
	$(MVN) -q compile cyclonedx:makeAggregateBom -Dunchecked -pl node-agent,controller,cli -am
	cd target/dist && sha256sum -- * >../SHA256SUMS && mv ../SHA256SUMS .

# Netty warns where no interface has a hardware address.
TRIAL = scripts/loopback/bin/java -Dprograms=target/native -Dio.netty.machineId=02:00:00:00:00:01

# make bench [ROWS=link,audit] [NODES=5000] [RUNS=3]; docs/performance.md has every variable.
bench: native tools
	$(call E2E_MAIN,bench.Bench,$(TRIAL))

# make chaos [SEED=1] [FAULTS=200], and make soak [MINUTES=30]; docs/reliability.md describes both.
.PHONY: chaos soak
chaos: target/native/nameplate-controller tools
	$(call E2E_MAIN,chaos.Chaos,$(TRIAL))
soak: target/native/nameplate-controller tools
	$(call E2E_MAIN,chaos.Soak,$(TRIAL))

lint:
	@scripts/fetch-tools actionlint helm
	.tools/bin/actionlint
	.tools/bin/helm lint --strict controller/chart

tools:
	@scripts/fetch-tools etcd kube-apiserver kube-controller-manager kube-scheduler kubelet kubectl helm

format:
	$(MVN) -q spotless:apply

clean:
	rm -rf target */target */*/target
