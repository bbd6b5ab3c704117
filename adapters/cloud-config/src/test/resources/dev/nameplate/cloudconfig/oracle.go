// Reads one base64 cloud.conf a line, and prints what gcfg makes of it when it fills a
// configuration with the cloud controller's keys and types.
package main

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"time"

	"gopkg.in/gcfg.v1"
)

type duration struct{ Nanos int64 }

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	d.Nanos = int64(parsed)
	return err
}

// structOf takes pairs of space-separated keys and a value of their type.
func structOf(pairs ...interface{}) interface{} {
	var fields []reflect.StructField
	for i := 0; i < len(pairs); i += 2 {
		for _, key := range strings.Fields(pairs[i].(string)) {
			fields = append(fields, reflect.StructField{
				Name: fmt.Sprint("F", len(fields)),
				Type: reflect.TypeOf(pairs[i+1]),
				Tag:  reflect.StructTag(`gcfg:"` + key + `"`),
			})
		}
	}
	return reflect.Zero(reflect.StructOf(fields)).Interface()
}

const subnets = `floating-network-id floating-subnet-id floating-subnet floating-subnet-tags
	network-id subnet-id member-subnet-id`

var classes = reflect.Zero(reflect.MapOf(
	reflect.TypeOf(""), reflect.PtrTo(reflect.TypeOf(structOf(subnets, ""))))).Interface()

var config = reflect.TypeOf(structOf(
	"Global", structOf(`auth-url user-id username password tenant-id tenant-name trust-id
		trustee-id trustee-password domain-id domain-name tenant-domain-id tenant-domain-name
		user-domain-id user-domain-name region os-endpoint-type ca-file tls-insecure token cert-file
		key-file cafilecontents clouds-file cloud application-credential-id
		application-credential-name application-credential-secret`, "", "use-clouds", false),
	"LoadBalancer", structOf(subnets+` lb-version lb-method lb-provider node-selector flavor-id
		availability-zone ingress-hostname-suffix container-store default-tls-container-ref`, "",
		`enabled create-monitor manage-security-groups internal-lb cascade-delete
		enable-ingress-hostname provider-requires-serial-api-calls`, false,
		"monitor-delay monitor-timeout", duration{},
		"monitor-max-retries monitor-max-retries-down", uint(0),
		"max-shared-lb", 0, "lbclasses", classes),
	"LoadBalancerClass", classes,
	"Route", structOf("router-id", ""),
	"Metadata", structOf("search-order", "", "request-timeout", duration{}),
	"Networking", structOf("ipv6-support-disabled", false, "address-sort-order", "",
		"public-network-name internal-network-name", []string{})))

// collect notes every value that is not its type's zero.
func collect(path string, value reflect.Value, into map[string][]string) {
	if value.IsZero() {
		return
	}
	switch typed := value.Interface().(type) {
	case duration:
		into[path] = []string{fmt.Sprint(typed.Nanos)}
	case []string:
		into[path] = typed
	case string, bool, int, uint:
		into[path] = []string{fmt.Sprint(typed)}
	default:
		if value.Kind() == reflect.Map {
			for _, key := range value.MapKeys() {
				collect(path+key.String(), value.MapIndex(key).Elem(), into)
			}
			return
		}
		for i := 0; i < value.NumField(); i++ {
			collect(path+"/"+value.Type().Field(i).Tag.Get("gcfg"), value.Field(i), into)
		}
	}
}

var position = regexp.MustCompile(`^\d+:\d+`)

// answer gives the values, the line and column of a syntax error, or "refused".
func answer(content []byte) (result interface{}) {
	defer func() {
		if recover() != nil {
			result = "refused"
		}
	}()
	filled := reflect.New(config)
	if err := gcfg.FatalOnly(gcfg.ReadInto(filled.Interface(), bytes.NewReader(content))); err != nil {
		if place := position.FindString(err.Error()); place != "" {
			return place
		}
		return "refused"
	}
	values := map[string][]string{}
	collect("", filled.Elem(), values)
	return values
}

func main() {
	out := json.NewEncoder(os.Stdout)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		content, err := base64.StdEncoding.DecodeString(lines.Text())
		if err != nil {
			panic(err)
		}
		out.Encode(answer(content))
	}
}
