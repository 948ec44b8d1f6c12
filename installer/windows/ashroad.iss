; Inno Setup 6. installer/build.py gives Version, App, Icon and Output.

[Setup]
AppId=Ashroad
AppName=Ashroad
AppVersion={#Version}
DefaultDirName={autopf}\Ashroad
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\ashroad.exe
OutputDir={#Output}
OutputBaseFilename=ashroad-{#Version}-windows-setup
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; Libraries left by an earlier version must not be loaded by this one.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Ashroad"; Filename: "{app}\ashroad.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.ashroad"; ValueType: string; ValueData: "Ashroad.Campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Ashroad.Campaign"; ValueType: string; ValueData: "Ashroad campaign"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Ashroad.Campaign\DefaultIcon"; ValueType: string; ValueData: "{app}\ashroad.exe,0"
Root: HKA; Subkey: "Software\Classes\Ashroad.Campaign\shell\open\command"; ValueType: string; ValueData: """{app}\ashroad.exe"" ""%1"""

[Run]
Filename: "{app}\ashroad.exe"; Description: "Open Ashroad"; Flags: nowait postinstall skipifsilent
