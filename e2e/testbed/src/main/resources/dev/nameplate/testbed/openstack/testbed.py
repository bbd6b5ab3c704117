"""Keystone and nova-api on SQLite, for RealOpenStack.

`keystone` serves Keystone, plain and over TLS. `seed` fills Keystone and Nova. `neutron` stands in
for what Nova needs of Neutron. Each reads settings.json from the working folder.
"""
import contextlib
import hashlib
import hmac
import http.client
import http.server
import json
import os
import sqlite3
import ssl
import sys
import threading
import uuid
import wsgiref.simple_server

with open("settings.json") as file:
    SETTINGS = json.load(file)
PORTS = SETTINGS["ports"]
DEFAULT = {"name": "Default"}


def serve(*servers):
    for server in servers:
        threading.Thread(target=server.serve_forever).start()


def keystone():
    from keystone.cmd import cli
    from keystone.server import wsgi

    def manage(*words):
        # A child each, since a command leaves its configuration behind in the process.
        child = os.fork()
        if child == 0:
            cli.main(argv=["keystone-manage", *words], developer_config_file="keystone.conf")
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            sys.exit(f"keystone-manage {words[0]} failed")

    owner = ["--keystone-user", str(os.getuid()), "--keystone-group", str(os.getgid())]
    manage("db_sync")
    # Keystone leaves some reads open, which would lock its own writes out.
    with contextlib.closing(sqlite3.connect("keystone.db")) as database:
        database.execute("PRAGMA journal_mode=WAL")
    manage("fernet_setup", *owner)
    manage("credential_setup", *owner)
    manage("bootstrap", "--bootstrap-password", SETTINGS["password"],
           "--bootstrap-region-id", "RegionOne",
           "--bootstrap-public-url", f"http://127.0.0.1:{PORTS['keystone']}/v3")
    os.environ["OS_KEYSTONE_CONFIG_FILES"] = os.path.abspath("keystone.conf")
    application = wsgi.initialize_public_application()
    plain, secure = (
        wsgiref.simple_server.make_server("127.0.0.1", PORTS[name], application)
        for name in ("keystone", "keystoneTls"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("server.pem")
    secure.socket = tls.wrap_socket(secure.socket, server_side=True)
    serve(plain, secure)


def identity(method, path, body=None, token=None):
    connection = http.client.HTTPConnection("127.0.0.1", PORTS["keystone"], timeout=120)
    headers = {"Content-Type": "application/json", **({"X-Auth-Token": token} if token else {})}
    connection.request(method, "/v3" + path, body and json.dumps(body), headers)
    reply = connection.getresponse()
    if reply.status >= 300:
        with open("keystone.log") as log:
            sys.exit(f"{path}: HTTP {reply.status}; Keystone's log ends:\n{log.read()[-3000:]}")
    return json.loads(reply.read() or "{}"), reply.getheader("X-Subject-Token")


def login(user, project):
    return identity("POST", "/auth/tokens", {"auth": {
        "identity": {"methods": ["password"], "password": {"user": {
            "name": user, "domain": DEFAULT, "password": SETTINGS["password"]}}},
        "scope": {"project": {"name": project, "domain": DEFAULT}}}})[1]


def seed_keystone():
    admin = login("admin", "admin")

    def create(kind, **fields):
        return identity("POST", f"/{kind}s", {kind: fields}, admin)[0][kind]["id"]

    create("endpoint", service_id=create("service", type="compute", name="nova"),
           interface="public", region_id="RegionOne",
           url=f"http://127.0.0.1:{PORTS['compute']}/v2.1")
    user = create("user", name="nameplate", domain_id="default", password=SETTINGS["password"])
    reader = identity("GET", "/roles?name=reader", token=admin)[0]["roles"][0]["id"]
    projects = {name: create("project", name=name, domain_id="default")
                for name in ("cluster", "empty")}
    for project in projects.values():
        identity("PUT", f"/projects/{project}/users/{user}/roles/{reader}", token=admin)
    # The least permissions that docs/inventory.md gives.
    rules = [{"service": "compute", "method": "GET", "path": path}
             for path in ("/v2.1/servers/*", "/v2.1/flavors")]
    credential = identity("POST", f"/users/{user}/application_credentials",
                          {"application_credential": {"name": "inventory", "access_rules": rules}},
                          login("nameplate", "cluster"))[0]["application_credential"]
    return {"userId": user, "projectId": projects["cluster"], "adminToken": admin,
            "credentialId": credential["id"], "credentialSecret": credential["secret"]}


def seed_nova(user, project):
    """Servers are database rows: with no scheduler or hypervisor, none can be booted."""
    from nova import config, context, objects, utils
    from nova.network import model
    from oslo_utils import timeutils
    objects.register_all()
    config.parse_args(["seed"], default_config_files=["nova.conf"])
    admin = context.RequestContext(user, project, is_admin=True)
    flavor = objects.Flavor(admin, name="m1.small", flavorid="1", vcpus=2, memory_mb=4096,
                            root_gb=20, extra_specs={})
    flavor.create()
    cell = next(cell for cell in objects.CellMappingList.get_all(admin) if not cell.is_cell0())
    for number, server in enumerate(SETTINGS["servers"], 1):
        subnet = model.Subnet(cidr="192.0.2.0/24", ips=[model.FixedIP(address=server["address"])])
        port = model.VIF(
            id=str(uuid.uuid4()), address=f"fa:16:3e:00:00:{number:02x}", type="ovs",
            devname=f"tap{number}", network=model.Network(
                id=str(uuid.UUID(int=1)), label="private", subnets=[subnet], mtu=1450))
        with context.target_cell(admin, cell) as in_cell:
            objects.Instance(
                in_cell, uuid=server["id"], user_id=user, project_id=project,
                display_name=server["name"], hostname=utils.sanitize_hostname(server["name"]),
                vm_state="active", power_state=1, host="compute1", node="compute1",
                availability_zone="nova", launch_index=0, launched_at=timeutils.utcnow(),
                reservation_id=f"r-{number:08d}", image_ref=str(uuid.UUID(int=2)), flavor=flavor,
                instance_type_id=flavor.id, metadata={"role": "worker"}, system_metadata={},
                keypairs=objects.KeyPairList(objects=[]),
                info_cache=objects.InstanceInfoCache(network_info=model.NetworkInfo([port])),
            ).create()
        objects.InstanceMapping(admin, instance_uuid=server["id"], cell_mapping=cell,
                                project_id=project, user_id=user).create()


def nova_databases():
    from nova.cmd import manage
    for words in (["api_db", "sync"],
                  ["cell_v2", "map_cell0", "--database_connection",
                   "sqlite:///" + os.path.abspath("nova_cell0.db")],
                  ["cell_v2", "create_cell", "--name", "cell1"], ["db", "sync"]):
        child = os.fork()
        if child == 0:
            sys.argv = ["nova-manage", "--config-file", "nova.conf", *words]
            os._exit(manage.main() or 0)
        if os.waitpid(child, 0)[1]:
            sys.exit(f"nova-manage {' '.join(words)} failed")


def seed():
    seeded = seed_keystone()
    seed_nova(seeded["userId"], seeded["projectId"])
    with open("seeded.json", "w") as file:
        json.dump(seeded, file)


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, status, kind, body):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class NoPorts(Handler):
    """Nova asks Neutron for a server's ports, to list its security groups."""

    def do_GET(self):
        self.answer(200, "application/json", b'{"ports": [], "security_groups": []}')


def metadata_agent(server, project):
    """Neutron's metadata agent tells Nova which server is asking. Here a port does."""

    class Agent(Handler):
        def do_GET(self):
            connection = http.client.HTTPConnection("127.0.0.1", PORTS["metadata"], timeout=120)
            connection.request("GET", self.path, headers={
                "X-Instance-ID": server["id"], "X-Tenant-ID": project,
                "X-Forwarded-For": server["address"],
                "X-Instance-ID-Signature": hmac.new(
                    SETTINGS["password"].encode(), server["id"].encode(),
                    hashlib.sha256).hexdigest()})
            reply = connection.getresponse()
            self.answer(reply.status, reply.getheader("Content-Type", "text/plain"), reply.read())

    return http.server.ThreadingHTTPServer(("127.0.0.1", server["metadataPort"]), Agent)


def neutron():
    with open("seeded.json") as file:
        project = json.load(file)["projectId"]
    serve(http.server.ThreadingHTTPServer(("127.0.0.1", PORTS["neutron"]), NoPorts),
          *(metadata_agent(server, project) for server in SETTINGS["servers"]))


{"keystone": keystone, "nova-databases": nova_databases, "seed": seed, "neutron": neutron}[
    sys.argv.pop(1)]()
