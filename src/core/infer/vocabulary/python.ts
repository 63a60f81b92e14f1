import { pairs, words } from './words.ts';

/** Of every Python 3, so that a module that one release dropped is not taken for a package. */
export const STANDARD_MODULES = words(`
  abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
  binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections
  colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv
  ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip
  enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt
  getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib
  inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal
  math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path
  numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform
  plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat
  queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve
  shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants
  sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
  tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize
  tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid
  venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport
  zlib zoneinfo
  pip pkg_resources setuptools`);

/** Modules whose distribution has another name. The longest dotted prefix wins. */
const DISTRIBUTIONS = pairs(`
  AppKit=pyobjc-framework-Cocoa Bio=biopython Crypto=pycryptodome Cryptodome=pycryptodomex
  Foundation=pyobjc-framework-Cocoa Levenshtein=Levenshtein MySQLdb=mysqlclient OpenGL=PyOpenGL OpenSSL=pyOpenSSL
  PIL=pillow Quartz=pyobjc-framework-Quartz Xlib=python-xlib allauth=django-allauth alpaca=alpaca-py
  apiclient=google-api-python-client attr=attrs barcode=python-barcode binance=python-binance bs4=beautifulsoup4
  bson=pymongo cairo=pycairo camelot=camelot-py community=python-louvain consul=python-consul
  corsheaders=django-cors-headers crontab=python-crontab cv2=opencv-python dateutil=python-dateutil
  decouple=python-decouple deepgram=deepgram-sdk discord=discord.py dns=dnspython docx=python-docx
  dotenv=python-dotenv engineio=python-engineio faiss=faiss-cpu fasthtml=python-fasthtml ffmpeg=ffmpeg-python
  finnhub=finnhub-python fitz=PyMuPDF fpdf=fpdf2 frontmatter=python-frontmatter gi=PyGObject git=GitPython
  github=PyGithub gitlab=python-gitlab gnupg=python-gnupg google.ads=google-ads google.adk=google-adk
  google.analytics=google-analytics-data google.api_core=google-api-core google.auth=google-auth
  google.genai=google-genai google.generativeai=google-generativeai google.oauth2=google-auth
  google.protobuf=protobuf googleapiclient=google-api-python-client grpc=grpcio hid=hidapi
  hyperliquid=hyperliquid-python-sdk jose=python-jose jwt=PyJWT kafka=kafka-python kasa=python-kasa
  ldap=python-ldap llama_cpp=llama-cpp-python magic=python-magic markdown_it=markdown-it-py mastodon=Mastodon.py
  mem0=mem0ai mpl_toolkits=matplotlib multipart=python-multipart mysql=mysql-connector-python nacl=PyNaCl
  newspaper=newspaper3k nmap=python-nmap objc=pyobjc-core odf=odfpy opentelemetry=opentelemetry-api
  osgeo=GDAL paho=paho-mqtt pdfminer=pdfminer.six plaid=plaid-python pptx=python-pptx pylab=matplotlib
  pythoncom=pywin32 pywintypes=pywin32 pywt=PyWavelets readability=readability-lxml
  rest_framework=djangorestframework ruamel=ruamel.yaml serial=pyserial skbio=scikit-bio skimage=scikit-image sksurv=scikit-survival
  sklearn=scikit-learn slugify=python-slugify snowflake=snowflake-connector-python socketio=python-socketio
  socks=PySocks speech_recognition=SpeechRecognition speedtest=speedtest-cli spl=solana tabula=tabula-py talib=TA-Lib
  tavily=tavily-python telegram=python-telegram-bot umap=umap-learn usb=pyusb vlc=python-vlc
  weaviate=weaviate-client websocket=websocket-client whisper=openai-whisper whois=python-whois win32api=pywin32
  win32clipboard=pywin32 win32com=pywin32 win32con=pywin32 win32gui=pywin32 wx=wxPython yaml=PyYAML zmq=pyzmq`);

/** Packages that hold one distribution for each name below them, and how deep that name lies. */
const NAMESPACES = pairs('google.cloud=3 azure.ai=3 azure.storage=3 azure.mgmt=3 azure.keyvault=3 azure=2');

/** Names and `.methods` that distributions' old releases lack. Of a module's rows, the latest is first. */
const ADDITIONS: [module: string, release: string, names: string][] = [
  ['imageio', '2.16', 'v2 v3'],
  ['openai', '1', 'OpenAI AsyncOpenAI AzureOpenAI'],
  [
    'pydantic',
    '2',
    'field_validator model_validator computed_field RootModel TypeAdapter .model_dump .model_dump_json .model_validate',
  ],
  ['pymupdf', '1.24.3', 'pymupdf'],
  ['sqlalchemy', '2', 'DeclarativeBase mapped_column async_sessionmaker'],
  ['telegram', '20', 'Application ApplicationBuilder'],
  ['websockets', '13', 'asyncio'],
  ['websockets', '11', 'sync'],
];

export const ADDED_METHODS = new Set(ADDITIONS.flatMap(([, , names]) => names.match(/\.\w+/g) ?? []));

/** The least release that has all these names, of which the first is the module's. */
export function leastRelease(names: string[]): string | undefined {
  const row = ADDITIONS.find(
    ([module, , added]) => module === names[0] && added.split(' ').some((name) => names.includes(name)),
  );
  return row && `>=${row[1]}`;
}

/** They live inside another program, which brings them. */
export const HOSTED_MODULES = words(
  'bmesh bpy c4d clawdbot hou maya mathutils moltbot openclaw pymxs rhinoscriptsyntax Rhino sublime uno unreal',
);

/** Code that imports these mostly works on some data once, and is no part of a project. */
export const DATA_PACKAGES = words(`
  astropy biopython geopandas matplotlib networkx numpy opencv-python openpyxl pandas pdfplumber pillow polars pypdf
  python-docx python-pptx reportlab scikit-learn scipy seaborn statsmodels sympy xarray`);

/** Node's libraries of that kind. */
export const DOCUMENT_PACKAGES = words('docx pptxgenjs exceljs pdf-lib');

export const DEVELOPMENT_PACKAGES =
  /^(?:pytest|black$|flake8|mypy|ruff$|isort$|pylint|coverage$|pre-commit$|tox$|twine$|wheel$|build$|pip$|setuptools$|types-)/;

/** The one system on which a distribution can be installed, as `sys_platform` names it. */
export function systemOf(distribution: string): 'win32' | 'darwin' | undefined {
  const name = normalName(distribution);
  if (/^(?:(?:py)?pywin32|pywinauto|pywinpty|comtypes|wmi|windows-curses|win10toast|winrt-.+)$/.test(name))
    return 'win32';
  return /^(?:pyobjc(?:-.+)?|rumps|appscript|ocrmac)$/.test(name) ? 'darwin' : undefined;
}

const SPELLINGS = new Map([...DISTRIBUTIONS.values()].map((name) => [normalName(name), name]));

/** The distribution that most likely holds `module`, a dotted name. */
export function distributionOf(module: string): string {
  const parts = module.split('.');
  for (const prefix of [parts.slice(0, 2).join('.'), parts[0] ?? module]) {
    const name = DISTRIBUTIONS.get(prefix);
    if (name) return name;
    const depth = NAMESPACES.get(prefix);
    if (depth)
      return distributionName(
        parts
          .slice(0, Number(depth))
          .join('-')
          .replace(/_v\d\w*$/, ''),
      );
  }
  return distributionName(parts[0] ?? module);
}

/** One spelling for each distribution, so that an import and an install line meet. */
export function distributionName(name: string): string {
  const normal = normalName(name);
  return SPELLINGS.get(normal) ?? normal;
}

/** What is left of a name without the words that tell builds and bindings of one library apart. */
export function distributionStem(name: string): string {
  return normalName(name)
    .replace(/^(?:python-|py-?)|-(?:python|py|sdk|client|api|binary|headless|contrib|cpu|gpu|cli)\b/g, '')
    .replaceAll('-', '');
}

/** PEP 503's normal form. */
export function normalName(name: string): string {
  return name.replace(/[-_.]+/g, '-').toLowerCase();
}
