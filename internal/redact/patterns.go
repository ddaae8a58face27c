package redact

import "github.com/rvparse/rvparse/internal/ascii"

// secretNames end the keys, flags and variables that hold a secret. They are
// matched in lower case, with "-" and "_" removed.
var secretNames = []string{
	"token", "password", "passwd", "secret", "secretkey", "accesskey", "accesskeyid", "joinkey", "privatekey", "apikey", "authkey",
	"clientkeydata", "clientcertificatedata", "certificateauthoritydata",
}

// innocentNames end like secretNames, but hold a name or a switch.
var innocentNames = ascii.NewSet("automountserviceaccounttoken existingsecret imagepullsecret etcds3configsecret fromsecret")

// A tokenForm is a credential that is known by its look.
type tokenForm struct {
	prefix   string
	chars    *ascii.Class
	shortest int // after the prefix
	kind     string
}

var (
	githubChars = ascii.NewClass("a-zA-Z0-9_")
	awsChars    = ascii.NewClass("A-Z0-9")
	base64Chars = ascii.NewClass("a-zA-Z0-9+/=")
	lowerAlnum  = ascii.NewClass("a-z0-9")
)

var tokenForms = []tokenForm{
	{"K10", ascii.NewClass("a-zA-Z0-9:._+/=!@#%^&-"), 16, joinToken},
	{"ghp_", githubChars, 16, githubToken},
	{"gho_", githubChars, 16, githubToken},
	{"ghu_", githubChars, 16, githubToken},
	{"ghs_", githubChars, 16, githubToken},
	{"ghr_", githubChars, 16, githubToken},
	{"github_pat_", githubChars, 16, githubToken},
	{"AKIA", awsChars, 16, "AWS key"},
	{"ASIA", awsChars, 16, "AWS key"},
	{"eyJhbGci", ascii.NewClass("a-zA-Z0-9._-"), 24, "bearer token"},
	{"LS0tLS1CRUdJTi", base64Chars, 16, "encoded key or certificate"},
}

const (
	joinToken   = "join token"
	githubToken = "GitHub token"
)

// placeholders are values that stand for a secret, or that are none.
var placeholders = ascii.NewSet("true false null none nil redacted omitted hidden data+omitted token")

// afterFlag are the words that follow a flag in a sentence about it.
var afterFlag = ascii.NewSet("and flag found is must option or to was with")
