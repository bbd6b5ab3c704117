MVN ?= mvn -B -ntp

.PHONY: build format
build:
	$(MVN) -q package -Dunchecked -Dmaven.test.skip -pl node-agent,controller,cli -am
	scripts/write-launchers

format:
	$(MVN) -q spotless:apply
