# What a refusal means, whether it comes as an SMTP reply, in a bounce or in a provider's event.
#
# The first row that fits decides, so the rows that speak against a dead address stand before those that name one.
# A row with both `codes` and `words` needs one of each. In a code, * is anything. Words are regular expressions in
# lower case, and match from the start of a word. Each address and host name in the text has become @, each link
# <link>, and either of them `blocklist` if it is a block list's.

# --- The shop's own address, login or allowance is at fault. ---
- means: sender
  codes: ["530", "535", 5.1.7, 5.1.8, 5.1.90, 5.4.5, 5.2.251, 5.2.252, 5.2.253, 5.2.254, 5.2.255]
- means: sender
  words:
    - submissionquotaexceeded
    - storedrv\W+submission
    - (daily|hourly) (user )?(sending|message|relay) (quota|limit)
    - sender('s)?( e?-?mail)?( address| domain)?\W+(is |was )?(rejected|refused|denied|unknown|invalid|not |does ?n|verif|has (a )?n(o|ull) mx)
    - (invalid|unknown|bad|unverified|unroute?able|(domain|address) of( the)?|verify) (envelope )?sender
    - (from|return.path)\W*(address|domain|header)
    - address is not verified

# cPanel's and SendGrid's words for a domain that they cannot find, which go on to sound like policy.
- means: dead domain
  words:
    - account or domain may not exist
    - unable to get mx info(?!.*(time.?out|timed out|misbehav|servfail))

# --- The other side does not want this mail, or this much of it. ---
- means: policy
  words:
    # Block lists and reputation
    - (black|block|deny|ban|grey|gray|white|allow).?list
    - (dns|r|s|x|p|uri|sur)bl\b
    - listed (at|in|on|by) (?!.{0,30}(directory|address book))
    - blocked|blocking|banned
    - reputation|abuse|barracuda|proofpoint|cloudmark
    - (your|sending|client|source|dynamic) (ip|host|network)\b
    - reverse (dns|lookup|hostname)|r?dns ptr|rdns|ptr\b|(helo|ehlo) (command|name|host|rejected)
    - invalid dns (mx|ptr)  # GMX, of the sender's domain, behind "mailbox unavailable"
    # The content
    - (anti.?)?spam|junk|unsolicited|u[bc]e\b|bulk|virus|malware|phish|content|filter
    # Rules of the site, or of the reader
    - polic(y|ies)|prohibited|security|not (authori[sz]ed|permitted|allowed)|unauthori[sz]ed|permission
    - spf\b|dkim|dmarc|(un)?authenticat|(start)?tls (is )?(required|needed)
    - relay(ing)?( access)? (is )?(denied|not|refused)|(unable to|not|no|n't) relay|rcpthosts
    - (not|n't) (accept|want)\w* .{0,30}from|refuses? to talk|refused to talk
    - '550:? : user unknown'  # how au in Japan words a reader's own filter
    - richtlinie|abgelehnt wegen|politique|indésirable|迷惑メール|受信拒否|拒否設定|指定受信
    # The rate
    - rate.?limit|at a rate|too (fast|quickly|frequent)|frequency|throttl
    - too (many|much) (mail|e-?mail|message|connection|recipient|session|invalid|error)
    - (connection|sending|receiving|hourly|daily) (rate|limit)
# Yandex, and relays that put a status of their own on a reply, give the code of policy to a missing mailbox.
- means: dead mailbox
  codes: [5.7.1]
  words:
    - no such user|invalid recipient
- means: policy
  codes: [5.7.*, 4.7.*]

# --- It may be different tomorrow. ---
- means: passing
  codes: [4*, 5.4.7]
- means: passing
  words:
    - temporar(y|ily)|transient|try (again )?later|(not found|unavailable)\W+try again|timed? ?out
    - delayed|(not yet|n't yet|not) been delivered yet|not yet been delivered|still undelivered|only a warning|warning (message )?only
    - will (be )?(retr|keep trying|continue|try again)|still (trying|being retried)|(not|n't) (need|have) to resend
    - (message|delivery time|queue) expired|retry time|in the queue too long|connection (refused|reset)
    - vorübergehend|verzögert|temporaire|retardé|一時的|遅延|遅れ

# Gmail's way to say that an account is gone.
- means: dead mailbox
  codes: [5.2.1]
  words:
    - account that you tried to reach is disabled

# --- The mailbox is there, and cannot take this mail. ---
- means: not this mail
  codes: [5.2.1, 5.2.2, 5.2.3, 5.3.1, 5.3.4, 5.4.6, 5.4.14, 5.6.*]
- means: not this mail
  words:
    - (over.?)?quota|storage|(disk|enough|no|insufficient|out of) space
    - (mail ?box|inbox|mail ?folder|account|disk)\W+(is |was )?(currently )?full|full mailbox
    - too (large|big)|(message|line)s? (is )?too long|size (limit|exceed)|exceed\w* .{0,30}(size|limit)
    - loop|too many hops|hop count
    - (user|recipient|mail ?box|account|address)\b.{0,40}(disabled|inactive|suspended|locked|frozen)
    - postfach .{0,20}voll|speicherplatz|pleine|saturée|llen[oa]\b|piena|cheia|переполнен|容量|いっぱい|一杯

# --- There is no such domain, or it takes no mail. ---
- means: dead domain
  codes: [5.1.2, 5.1.10, 5.4.310, "556"]
- means: dead domain
  words:
    - (host|domain)( or domain)?( name)?\W+(was |is )?(not found|unknown|does ?n.?t exist|does not exist|couldn.t be found)
    - (unknown|no such|non.?existent|invalid|unroute?able) (mail |recipient |destination )?(host|domain)
    - (couldn.t|could not|cannot|can.t|unable to) find (an? |any |the )?(host|domain|mail exchanger|mx)
    - nxdomain|null mx|nullmx|no mx|no smtp service|no mail (hosts|exchanger)|domain .{0,20}does not (accept|receive) e?-?mail
    - unroute?able address|the domain is not reachable|lookups failed permanently|illegal host.domain name
    - domain .{0,20}existiert nicht|domaine .{0,20}(inconnu|introuvable)|(ホスト|ドメイン).{0,15}(見つかりません|存在しません)

# --- There is no such mailbox, or no longer. ---
# A server that takes the whole message and then knows no such user is mostly hiding a filter, as Docomo does. So no row
# of a dead mailbox holds at that point, but for this one of Yahoo's.
- means: dead mailbox
  codes: ["552", "554"]
  even_after_the_message: true
  words:
    - user does ?n.?t have an? .{0,30}account
    - mailbox not found
- means: dead mailbox
  codes: [5.4.1]  # Microsoft 365
  words:
    - recipient address rejected\W+access denied
- means: dead mailbox
  words:
    - (unknown|invalid|no such|non.?existent|bad|illegal|not a (valid|known)|no valid|unrecogni[sz]ed) (or illegal )?(local |virtual |destination |final |delivery |e?-?mail )*(user|recipient|mail ?box|account|alias|local.?part|address(?! error))
    - (user|recipient|mail ?box|account|address|addressee|alias)(\(s\))?( ?name)?\W+(is |was )?(unknown|invalid|not (found|known|valid|exist|recogni[sz]ed|registered)|(couldn.t|could not|cannot|can.t) be found|wasn.t found)
    - (user|recipient|mail ?box|account|address)\b.{0,40}(does ?n.?t|does not|no longer) exist
    - (user|recipient|mail ?box|account|address)\b.{0,40}(deactivated|discontinued|closed|deleted|terminated|has expired|no longer (active|valid|available|in use|on))
    - mail ?box\W+(is )?(unavailable|not available)
    - no (mailbox|user|account) (here|by that name|found|with)|not our customer|no such person
    - not (listed|found) in .{0,30}(directory|address book)|recip(ient)?notfound
    - (user|recipient) has moved|mail ?box\W+(is )?not present
    - (not|n't) have (this|that|such an?|any such) (user|recipient|mail ?box)|(user|recipient)\W+is not an? (known|existing)
    - (couldn.t|could not|cannot|can.t|unable to) (find|locate) (the |this |that )?(user|recipient|mail ?box|account)
    - '@\W+(does ?n.?t exist|does not exist|(wasn.t|was not) found at)'
    # German, French, Spanish and Portuguese, Italian, Dutch, Polish, Russian
    - unbekannter? (benutzer|empfänger|adresse)|(benutzer|empfänger|postfach|adresse)\b.{0,30}(unbekannt|existiert nicht|nicht (gefunden|vorhanden))
    - (utilisateur|destinataire|adresse|bo[iî]te)\b.{0,40}(inconnu|invalide|inexistant|introuvable|n.existe pas|non répertorié)
    - (usu[aá]rio|destinat[aá]rio|buz[oó]n|direcci[oó]n)\b.{0,30}(desconocid|desconhecid|inexistente|no existe|não existe)
    - (utente|destinatario|casella|indirizzo)\b.{0,30}(sconosciut|inesistente|non esiste)
    - (gebruiker|ontvanger|adres)\b.{0,30}(onbekend|bestaat niet)|onbekende (gebruiker|ontvanger)
    - (użytkownik|konto|skrzynka|adres)\b.{0,30}nie istnieje|nie ma takiego (konta|użytkownika)
    - (пользовател|ящик|адрес).{0,30}(не существует|не найден)
    # Japanese
    - (ユーザ|宛先|あて先|アドレス|メールボックス|アカウント).{0,20}(存在しません|存在しない|見つかりません|見つからな|不明|ありません)
    - ディレクトリ.{0,10}(見つかりません|ありません)
# Nothing but a place where the sender may read why. Filters put any code before that.
- means: policy
  words:
    - ^(\W*\w+\b){0,9}\W*<link>(\W*\w+\b){0,4}\W*$
- means: dead mailbox
  codes: [5.1.1, 5.1.3, 5.1.6, 5.1.351]
