# In the form that installers write: it clears the shell first, and sets the prompt last.
for key in $( set | awk '{FS="="}  /^OS_/ {print $1}' ); do unset $key ; done
HOST=keystone.example
export OS_AUTH_URL="https://${HOST}:5000/v3" OS_AUTH_TYPE=password
export OS_TENANT_ID=0123 OS_PROJECT_NAME=Équipe\ 1
OS_USERNAME=kube; export OS_USERNAME
export OS_PASSWORD='planted#secret;"\$'
export OS_USER_DOMAIN_NAME=${OS_USER_DOMAIN_NAME:-"Default"}
[ -n "$OS_REGION_NAME" ] || export OS_REGION_NAME=north  # unless chosen
export OS_ENDPOINT_TYPE=publicURL
cat <<END
OS_USERNAME=it's only text
END
if [ -z "${CLOUDPROMPT_ENABLED:-}" ]; then
    export PS1="\${OS_CLOUDNAME:+"(\$OS_CLOUDNAME)"} ${PS1:-}"
fi
